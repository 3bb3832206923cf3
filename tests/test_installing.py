"""The package as users get it. The installs take their dependencies from this environment."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = {"app": "", "cypher": "cypher", "etl": "etl", "resolver": "resolver"}


def output(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def contents(folder, under=""):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {Path(under, path.relative_to(folder)): hash(path.read_bytes()) for path in files}


def test_a_wheel_and_a_git_url_install_all_of_it_and_it_runs_from_another_folder(tmp_path, workspace):
    source, elsewhere = tmp_path / "source", tmp_path / "elsewhere"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    expected = {
        path: digest for name in FOLDERS for path, digest in contents(source / name, FOLDERS[name]).items()
    }
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        output("git", *step, cwd=source)

    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    output(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
    for target, origin in {"wheel": next(tmp_path.glob("*.whl")), "git": f"git+{source.as_uri()}"}.items():
        output(*pip, "install", "--no-deps", "--no-compile", "--target", tmp_path / target, origin)
        assert contents(tmp_path / target / "namesakes") == expected

    elsewhere.mkdir()
    (elsewhere / "etl.py").write_text("raise SystemExit('a file of the user was imported')")
    installed = {"cwd": elsewhere, "env": os.environ | {"PYTHONPATH": str(tmp_path / "wheel")}}
    where = output(sys.executable, "-c", "import namesakes.etl as etl; print(etl.__file__)", **installed)
    assert Path(where).is_relative_to(tmp_path / "wheel")
    command = [
        tmp_path / "wheel/bin/namesakes",
        "--workspace",
        workspace,
        "run",
        ROOT / "examples/papers.jsonl",
    ]
    summary = json.loads(output(*command, "--output", "people.csv", "--json", **installed))
    assert 1 < summary["people"] < summary["mentions"]
    assert len((elsewhere / "people.csv").read_text("utf-8").splitlines()) == summary["mentions"] + 1


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [
        (["--help"], {"torch", "transformers", "pandas", "neo4j"}),
        (["run", "--help"], {"torch", "transformers", "pandas", "neo4j"}),
        (["load", ROOT / "examples/papers.jsonl"], {"torch", "transformers"}),
    ],
)
def test_slow_libraries_are_imported_only_when_needed(workspace, arguments, spared):
    program = "import sys; from namesakes.cli import main; main(standalone_mode=False); print(*sys.modules)"
    printed = output(sys.executable, "-c", program, "--workspace", workspace, *arguments)
    modules = set(printed.splitlines()[-1].split())
    assert "namesakes.cli" in modules
    assert not modules & spared


def test_compose_needs_a_password_and_listens_on_loopback_only(tmp_path):
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(compose[0]) or subprocess.run([*compose, "version"], capture_output=True).returncode:
        pytest.skip("Docker Compose is not installed")
    config = [
        *compose,
        "--file",
        shutil.copy(ROOT / "docker-compose.yml", tmp_path),
        "config",
        "--format",
        "json",
    ]
    assert b"set NEO4J_PASSWORD" in subprocess.run(config, capture_output=True).stderr
    printed = output(*config, env=os.environ | {"NEO4J_PASSWORD": "an invented one"})
    service = json.loads(printed)["services"]["neo4j"]
    assert {port["host_ip"] for port in service["ports"]} == {"127.0.0.1"}
    assert "gds.version()" in service["healthcheck"]["test"][-1]
