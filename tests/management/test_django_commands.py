import sqlite3
import subprocess
from contextlib import closing

import pytest

from controlplane import cli
from tests.support.server import MANAGE, environment


@pytest.fixture
def main(settings, tmp_path, monkeypatch):
    """`patchbay` in an empty folder, up to where it hands over to Django."""
    settings.PATCHBAY_WORKSPACE, settings.PATCHBAY_DATA = tmp_path / "workspace", tmp_path / "data"
    monkeypatch.setattr(cli, "execute_from_command_line", lambda: None)
    monkeypatch.setattr("django.setup", lambda: None)

    def main(line):
        monkeypatch.setattr("sys.argv", ["patchbay", *line.split()])
        cli.main()

    return main


@pytest.mark.parametrize("line", ["changepassword admin", "showmigrations", "axes_reset"])
def test_in_the_wrong_folder_djangos_commands_say_so_and_create_nothing(main, line, tmp_path):
    with pytest.raises(SystemExit, match="there is no workspace at"):
        main(line)
    main(f"{line} --help")
    assert list(tmp_path.iterdir()) == []


def test_migrate_makes_the_data_folder_or_says_why_not(main, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("django.db.connection.ensure_connection", lambda: None)
    main("migrate")
    assert settings.PATCHBAY_DATA.stat().st_mode & 0o777 == 0o700
    settings.PATCHBAY_DATA = tmp_path / "file"
    settings.PATCHBAY_DATA.touch()
    with pytest.raises(SystemExit, match=r"cannot open the database: .*File exists"):
        main("migrate")


def test_a_user_can_be_made_before_the_first_start_in_a_private_database(tmp_path):
    tmp_path.chmod(0o755)
    command = [*MANAGE, "createsuperuser", "--noinput", "--username=ada", "--email=a@example.com"]
    subprocess.run(command, env=environment(PATCHBAY_DATA=tmp_path), check=True, umask=0o022)
    with closing(sqlite3.connect(tmp_path / "patchbay.sqlite3")) as database:
        assert database.execute("SELECT username FROM auth_user").fetchall() == [("ada",)]
        modes = [file.stat().st_mode & 0o777 for file in tmp_path.glob("patchbay.sqlite3*")]
        assert modes == [0o600] * 3  # with its -wal and -shm
