"""A workspace on disk, for tests of the loader and the registrar."""

from dataclasses import dataclass
from pathlib import Path

AGENT = "kind: http\nurl: http://127.0.0.1:9/run\nskills: [work]\n"


def route(topic="a.b", skill="work", agent=None):
    then = f"  skill: {skill}\n" + (f"  agent: {agent}\n" if agent else "")
    return f"when:\n  topic: {topic}\nthen:\n{then}"


@dataclass
class Folder:
    root: Path

    def write(self, file, content):
        path = self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, file):
        return (self.root / file).read_bytes().decode()

    def listing(self, folder):
        return sorted(path.name for path in (self.root / folder).glob("*"))
