# Broken on purpose. Its last good version, which only the database holds, is the live one.
when: {topics: mended.asked}
