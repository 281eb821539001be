"""The package as users get it: built, installed into an empty folder, and run away from the checkout."""

import ast
import configparser
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository that holds the working tree's tracked files, as the next commit would."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0")[:-1]:
        if os.path.lexists(ROOT / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "--all"), ("commit", "--message", "Snapshot")):
        run(*git, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """It is built from the source distribution, so that is tested too."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repository, cwd=folder)
    return next(folder.glob("*.whl"))


def answer_after_installing(requirement, folder):
    run(*PIP, "install", "--no-deps", "--no-build-isolation", "--target", folder / "site", requirement)
    shutil.copy(ROOT / "examples" / "question.json", folder)
    options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder / "site")}}
    assert run(sys.executable, "-c", "import naturalli; print(naturalli.__file__)", **options).startswith(str(folder))
    result = json.loads(run(folder / "site" / "bin" / "naturalli", "answer", "question.json", "--json", **options))
    return next(choice["text"] for choice in result["choices"] if choice["label"] == result["answer"])


def test_a_wheel_answers_the_example(wheel, tmp_path):
    assert answer_after_installing(wheel, tmp_path) == "root"


def test_an_install_from_git_answers_the_example(repository, tmp_path):
    assert answer_after_installing(f"git+{repository.as_uri()}", tmp_path) == "root"


def test_the_wheel_holds_the_whole_package_and_one_top_level_name(wheel, repository):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    tracked = {name for name in run("git", "ls-files", "naturalli", cwd=repository).split() if (ROOT / name).is_file()}
    guide = {f"naturalli/data/guide/{file.name}" for file in (repository / "corpora" / "guide").glob("*.txt")}
    assert (tracked | guide) - names == set()
    assert {name.partition("/")[0] for name in names} == {"naturalli"}


def canonical(name):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", name)[0]).lower()


def imported_distributions():
    """A package that is not installed here goes by its module's name."""
    modules = set()
    for file in (ROOT / "naturalli").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    providers = packages_distributions()
    return {canonical(providers.get(name, [name])[0]) for name in modules - sys.stdlib_module_names - {"naturalli"}}


def test_the_declared_dependencies_are_the_imported_ones():
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    base = set(map(canonical, config["options"]["install_requires"].strip().splitlines()))
    extras = [lines for name, lines in config["options.extras_require"].items() if name != "dev"]
    optional = {canonical(line) for lines in extras for line in lines.strip().splitlines()}
    imported = imported_distributions()
    assert imported - base - optional == set(), "imported but not declared"
    assert base - imported == {"defusedxml"}, "declared but never imported"  # openpyxl uses that one if it is there
