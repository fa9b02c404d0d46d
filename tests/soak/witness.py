"""The record of every call that reached a stand-in, kept outside the server's process.

A call names what it asks for as `gather-7/a?`: a job, and a step of it. Each answer is unique, as
in `gather-7/a/412`, so wherever it turns up later, it says which call it came from.
"""

import asyncio
import itertools
import random
import re
import time
from collections import defaultdict
from typing import NamedTuple

QUESTION = re.compile(r"([a-z]+-\d+)/(\w+)\?")
ANSWER = re.compile(r"([a-z]+-\d+)/(\w+)/(\d+)")
SLOWEST = 0.2  # seconds that a stand-in takes to answer


class Call(NamedTuple):
    answer: str
    at: float


class Witness:
    def __init__(self, seed):
        self.calls = defaultdict(list)  # by job and step, in the order in which they came
        self.recorded = set()  # the answers that Patchbay has stored, or has acted on
        self.heard = 0
        self.held = False  # while it is true, no call is answered
        self._serials = itertools.count()
        self._random = random.Random(seed)

    async def answer(self, text):
        """Answer each question in the text, after a pause in which a kill can cut the call."""
        self.note_recorded(text)
        answers = []
        for job, step in dict.fromkeys(QUESTION.findall(text)):
            answers.append(f"{job}/{step}/{next(self._serials)}")
            self.calls[job, step].append(Call(answers[-1], time.time()))
        self.heard += 1
        await self.pause()
        return " ".join(answers)

    async def pause(self):
        await asyncio.sleep(self._random.uniform(0, SLOWEST))
        while self.held:
            await asyncio.sleep(0.02)

    def note_recorded(self, text):
        self.recorded.update(found[0] for found in ANSWER.finditer(text))
