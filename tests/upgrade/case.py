"""One execution in the stored data."""

from dataclasses import KW_ONLY, dataclass

APPROVAL_KINDS = ("question", "ask", "skill", "verdict", "tool")


@dataclass(frozen=True)
class Case:
    name: str
    target: str  # "agent", or "agent/skill"
    word: str  # the first word of the prompt, which tells a stand-in what to do
    state: str  # at the kill: a status, "unrouted", or the kind of approval that it is parked on
    before: str = ""  # the calls that the stand-ins had got by then, as "peer:word peer:word"
    after: str = ""  # the calls that they must get after the upgrade
    _: KW_ONLY
    to: str = ""  # the target that the recipe `relay` calls
    approved: bool = False  # a person approved it before the kill
    ends: str = "done"
    text: str | None = None  # part of its last text, unless that is "did", and then its prompt

    @property
    def prompt(self):
        return f"{self.word} {self.name}"

    @property
    def expected_text(self):
        return f"did {self.prompt}" if self.text is None else self.text

    def request(self):
        """The body of POST /api/executions."""
        agent, _, skill = self.target.partition("/")
        payload = {"content": self.prompt}
        if self.to:
            payload |= dict(zip(("to", "skill"), self.to.split("/"), strict=False))
        return {"agent": agent, "skill": skill or "work", "payload": payload}


def state_of(execution):
    """What `Case.state` would say of an execution as the API shows it."""
    parked = execution["status"] == "pending"
    return execution["pending"][0]["kind"] if parked else execution["status"]


def approve(server, execution, case):
    for question in execution["pending"]:
        answer = {"pendingId": question["id"], "approved": True, "text": f"yes {case.name}"}
        server.post(f"/api/executions/{execution['id']}/answer", answer)
