"""CMS's Communication: a manager and several processes, over FIFOs or standard streams.

Both sides are programs/messenger.cpp. Their scripts: a digit chooses the manager's pair of FIFOs;
o opens the pair, and x opens it the other way round; w writes a word and c closes the output; r
reads one or rejects, R reads one or crashes, and d reads all; g crashes on a long line; f floods,
and F writes 1 MiB; e answers every word, and a does so after computing; n naps and z sleeps; b
computes for 0.2 s and s spins; k crashes and m runs out of memory; A accepts, H gives half and W
rejects. P sends the path of the first FIFO, and p crashes if it can open that; L leaves files, and
l crashes if it finds them. M tries to take all permissions from its standard streams.
"""

import pytest
from harness import PROGRAMS, expect, verdicts

MESSENGER = (PROGRAMS / "messenger.cpp").read_text()


def talk(judge, manager, processes, *more, repeats=1, streams="fifo_io", seconds=2):
    files = {
        "task.yaml": f"name: t\ntime_limit: {seconds}\nmemory_limit: 64\nuser_io: {streams}\n"
        f"num_processes: {processes.count('/') + 1}\n",
        "check/manager.cpp": MESSENGER,
    }
    files |= {f"input/input{number}.txt": manager for number in range(repeats)}
    source = judge.file("a.cpp", f'#define SCRIPTS "{processes}"\n{MESSENGER}')
    return judge.run(judge.write(files, "task"), source, "--output-limit", 2, *more)


@pytest.mark.parametrize(
    "manager, processes, wanted",
    [
        ("owrdA", "orw", "AC"),
        ("xwrdA", "xrw", "AC"),  # Both swap the FIFOs, as older tasks do.
        ("owcrA", "odw", "AC"),  # The process reads to the end before it answers,
        ("odwA", "owcR", "AC"),  # or the manager does.
        ("orW", "owRk", "WA"),  # It would crash on the end of input that follows a rejection,
        ("orW", "owds", "WA"),  # or spin on it,
        ("orW", "owk", "WA"),  # or it crashes just after writing the wrong thing.
        ("owRA", "ok", "RTE"),  # The manager would crash on the end of input.
        ("owRA", "k", "RTE"),
        ("orA", "owk", "RTE"),
        ("owRA", "", "WA"),  # It never opens its FIFO.
        ("owrA", "", "WA"),
        ("owcRA", "", "WA"),
        ("k", "", "JE"),
        ("ogA", "of", "OLE"),  # The flood crashes the manager,
        ("oA", "of", "OLE"),  # or outlasts it.
        ("ok", "oR", "JE"),
        ("0o1o0wR1wRA", "oRw/oRw", "AC"),
        ("0o1o0wR1wRA", "oRw/ok", "RTE"),
        ("0o1o0wR1wRA", "ok/oRw", "RTE"),
        ("0o1o0wRW", "oRw/k", "WA"),  # The rejection does not wait for the other process.
        ("0o1o0R1RA", "ow/", "WA"),
    ],
)
@pytest.mark.native
def test_the_first_cause_decides_on_every_one_of_200_repeats(judge, manager, processes, wanted):
    verdict = talk(judge, manager, processes, "--all-tests", repeats=200)
    assert verdicts(verdict) == [wanted] * 200


@pytest.mark.native
def test_a_late_rejection_beats_a_crash_even_with_more_workers_than_cores(judge):
    verdict = talk(judge, "onrW", "owk", "--all-tests", "-j", 8, repeats=200)
    assert verdicts(verdict) == ["WA"] * 200


@pytest.mark.parametrize("streams", ["fifo_io", "std_io"])
@pytest.mark.parametrize(
    "manager, processes, wanted",
    [
        ("0o1o0wcR1wRdA", "odw/oRw", "AC"),
        ("0o1o0wR1wRA", "oRw/ok", "RTE"),
        ("0o1o0RW", "owRk/oR", "WA"),
        ("ogA", "of", "OLE"),
        ("owRA", "om", "MLE"),
    ],
)
def test_every_sandbox_gives_the_same_verdicts(confined, streams, manager, processes, wanted):
    if streams == "std_io":
        processes = processes.replace("o", "")
    expect(talk(confined, manager, processes, streams=streams, seconds=10), wanted)


def test_processes_share_no_file_and_no_fifo(confined):
    expect(talk(confined, "0o1oL0R1PR0wA", "oLwR/oplw", seconds=10), "AC")


def test_a_process_cannot_lock_the_manager_out_of_its_streams(confined):
    expect(talk(confined, "nnnnoRdA", "Mw", streams="std_io", seconds=10), "AC")


@pytest.mark.native
@pytest.mark.parametrize(
    "manager, processes, wanted, phrase",
    [
        ("nowRA", "ow", "AC", ""),  # The process has ended before the manager opens its FIFOs,
        ("owcRA", "nnodw", "AC", ""),  # or the manager has closed one before the process opens it.
        ("oFA", "", "AC", ""),  # Nobody reads what the manager writes.
        ("oFA", "ox", "AC", ""),  # The process opens both FIFOs for writing.
        ("obbbbbbbbbbbbdA", "oF", "AC", ""),  # The manager computes for long before it reads.
        ("0o1oA", "onm/ok", "MLE", "its process 0"),
        ("onrW", "owk", "WA", ""),
        ("owRA", "z", "TLE", "does it open its FIFOs"),
        ("oRA", "oR", "TLE", "flush"),
        ("oRA", "os", "TLE", "CPU"),
        ("oRA", "owz", "TLE", "wall"),
        ("odA", "of", "TLE", ""),
        ("owa", "oe", "TLE", "kept the manager busy"),
        ("0o1o0R1RA", "obw/obw", "TLE", "2 processes are added up"),
        ("0o1o0R1RA", "os/onk", "RTE", "its process 1"),
        ("owRA", "", "WA", "without opening its FIFO"),
        ("oz", "oR", "JE", "the manager hangs"),
        ("oR", "ow", "JE", "must print a number"),
    ],
)
def test_a_stall_is_blamed_on_the_side_that_causes_it(judge, manager, processes, wanted, phrase):
    expect(talk(judge, manager, processes, seconds=0.3), wanted, phrase)


@pytest.mark.native
def test_times_are_added_and_the_managers_own_is_not_counted(judge):
    verdict = talk(judge, "0o1obbbbbbbbbbbb0wR1wRH", "oRbw/oRbw", seconds=0.6)
    assert (verdict["verdict"], verdict["score"]) == ("AC", 50)
    assert 400 <= verdict["tests"][0]["time_ms"] < 600


def test_verify_finds_a_manager_that_crashes_on_a_silent_submission(judge):
    talk(judge, "owRA", "oRw")
    judge.write({"sol/solution.cpp": (judge.folder / "a.cpp").read_text()}, "task")
    code, output, _ = judge.call("verify", "task")
    assert code == 1
    assert "checker-failed" in output
    assert "the manager accepts" in output
