when: {topic: work.asked}
then: {skill: work, agent: plain}
