import pytest

from routesapp.config.workspace import load
from tests.config.folder import route


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("routes.d/x.yaml.txt", "x.yaml"),
        ("routes.d/a.b.YML.TXT", "a.b.yaml"),
        ("agents.d/x.yaml.rtf", "x.yaml"),
        ("sources.d/x.yaml ", "x.yaml"),
        ("routes.d/x.yaml (1)", "x.yaml"),
        ("routes.d/x.ymal", "x.yaml"),
        ("routes.d/x.json", "x.yaml"),
        ("routes.d/bug-triage", "bug-triage.yaml"),
        ("policy.yaml.txt", "policy.yaml"),
        ("channels.json", "channels.yaml"),
    ],
)
def test_a_file_with_the_wrong_ending_is_pointed_out(folder, path, meant):
    folder.write(path, route())
    [problem] = load(folder.root).problems
    assert (problem.file, problem.level) == (path, "warning")
    assert problem.message == f'this is not read; did you mean "{meant}"?'


def test_what_is_set_aside_or_is_a_note_is_not(folder):
    aside = ["x.yaml.disabled", "x.yaml.orig", ".x.yaml.txt", "x.example.json", "sedA1b2C3", "4913"]
    for name in [*aside, "README", "README.md", "notes.txt"]:
        folder.write(f"routes.d/{name}", route())
    folder.write("package.json", "{}")
    assert load(folder.root).problems == ()
