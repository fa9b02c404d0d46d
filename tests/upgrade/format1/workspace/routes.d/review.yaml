when: {topic: review.asked}
then: {skill: review, agent: plain}
