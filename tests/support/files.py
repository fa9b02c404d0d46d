import textwrap

import yaml


class Files:
    """Writes a workspace. Each write is a rename, so no half-written file is ever loaded."""

    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(exist_ok=True)
        text = textwrap.dedent(content) if isinstance(content, str) else yaml.safe_dump(content)
        draft = file.with_name(f".{file.name}.draft")
        draft.write_text(text)
        draft.rename(file)
        self.written()

    def written(self):
        """Harnesses wait here until the change is live."""

    def route(self, name, topic, skill="work", agent=None, **then):
        then = {"skill": skill, **({"agent": agent} if agent else {}), **then}
        self.write(f"routes.d/{name}.yaml", {"when": {"topic": topic}, "then": then})

    def agent(self, name, **keys):
        self.write(f"agents.d/{name}.yaml", {"skills": ["work"], **keys})

    def recipe(self, name, source, **keys):
        """A python agent whose `run` is in `source`."""
        self.write(f"recipes/{name}.py", source)
        self.agent(name, entry=f"{name}:run", **keys)

    def source(self, name, **keys):
        self.write(f"sources.d/{name}.yaml", keys)

    def policy(self, **keys):
        self.write("policy.yaml", keys)
