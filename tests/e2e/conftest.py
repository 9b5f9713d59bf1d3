"""Fixtures: `judge` runs on this host as it is, and `confined` on each kind in hosts.py."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from functools import cache
from itertools import takewhile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness", "intruder", "audits", "batches", "service")

import cgroups  # noqa: E402
from harness import BUILD, Judge  # noqa: E402
from hosts import AS_IT_IS, HOSTS, Host  # noqa: E402
from intruder import Intruder  # noqa: E402


@pytest.fixture(scope="session")
def workspace():
    """Holds a copy of the build, since other users may be unable to enter the checkout."""
    with tempfile.TemporaryDirectory(prefix="judge-tests-") as name:
        folder = Path(name)
        for part in ("bin", "libexec", "share"):
            shutil.copytree(BUILD / part, folder / "install" / part)
        shutil.copy(BUILD / "tests/deny", folder / "install/bin")
        for path in [folder, *folder.rglob("*")]:
            path.chmod(0o755)
        yield folder


def system_python_first(path):
    """A version manager's shim takes ten times as long to find Python as a test takes to grade."""
    folders = path.split(":")
    ahead = takewhile(lambda folder: folder != "/usr/bin", folders)
    others = {folder for folder in ahead if os.path.exists(f"{folder}/python3")}
    return ":".join(sorted(folders, key=others.__contains__))


@pytest.fixture
def judge_on(workspace, request):
    folders = []

    def make(host):
        if obstacle := obstacle_to(host):
            pytest.skip(obstacle)
        cache_folder = workspace / f"cache-{host.user}"
        cache_folder.mkdir(exist_ok=True)
        if host.user:
            os.chown(cache_folder, host.user, host.user)
        folders.append(Path(tempfile.mkdtemp(dir=workspace)))
        made = Judge(workspace / "install", host, folders[-1], cache_folder)
        if not request.node.get_closest_marker("own_path"):
            made.environment["PATH"] = system_python_first(made.environment["PATH"])
        if not request.node.get_closest_marker("cold_and_warm"):
            made.starts_warm = bool(os.environ.get("JUDGE_TEST_WARM_START"))
        return made

    yield make
    cgroups.remove_all()
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


obstacle_to = cache(Host.obstacle)


@pytest.fixture
def judge(judge_on):
    return judge_on(AS_IT_IS)


@pytest.fixture
def site(judge):
    from service import Site  # Here, as the guest of scripts/test-vm lacks what it reads.

    started = Site(judge)
    yield started
    started.close()


@pytest.fixture(params=[False, True], ids=["local", "nats"])
def remote(request):
    return request.param


@pytest.fixture
def receivers():
    """Starts listeners for callbacks."""
    from receiver import Receiver

    with ExitStack() as started:
        yield lambda *statuses, **options: started.enter_context(Receiver(*statuses, **options))


@pytest.fixture
def browser():
    from browser import Browser

    opened = Browser()
    yield opened
    opened.driver.quit()


@pytest.fixture(params=HOSTS)
def confined(request, judge_on):
    return judge_on(HOSTS[request.param])


@pytest.fixture
def intruder_binary():
    return BUILD / "tests/intruder"


@pytest.fixture(params=["cold", pytest.param("warm", marks=pytest.mark.native)])
def intruder(request, confined, intruder_binary):
    return Intruder(confined, intruder_binary, request.param == "warm")
