kind: cron
schedule: "0 0 1 7 *"
