"""Small CMS and TPS tasks for tests to vary. Each asks for the sum of two numbers."""

import json

ADD = "print(sum(map(int, input().split())))\n"
# Right only for small numbers.
SMALL = "print(sum(map(int, input().split())) % 100)\n"
PRINT_ARGUMENTS = "import sys\nprint(*sys.argv[1:])\n"
# An output that is off by one earns half.
HALF_CHECKER = """import sys
answer, output = (open(name).read().strip() for name in sys.argv[2:4])
print(1 if output == answer else 0.5 if output == str(int(answer) + 1) else 0)
"""
TASK_YAML = 'name: add\ntitle: Add\ntime_limit: 5\nmemory_limit: 256\ninfile: ""\noutfile: ""\n'


def written(judge, files, more, name):
    """A value of None leaves a file out."""
    files = files | (more or {})
    return judge.write({path: text for path, text in files.items() if text is not None}, name)


def cms(judge, files=None, yaml="", name="add"):
    sound = {
        "task.yaml": TASK_YAML + yaml,
        "gen/GEN": "#ST: 0\n#COPY: statement/example.txt\n#ST: 40\n#STNAME: small\n3 4\n5 6\n"
        "#ST: 60\n#STNAME: large\n300 400\n",
        "gen/generator.py": PRINT_ARGUMENTS,
        "gen/validator.py": "import sys\nfrom limits import MOST\n"
        "assert max(map(int, open(sys.argv[1]).read().split())) <= MOST[int(sys.argv[2])]\n",
        "gen/limits.py": "MOST = {1: 9, 2: 9, 3: 1000}\n",
        "statement/example.txt": "1 2\n",
        "sol/solution.py": ADD,
    }
    return written(judge, sound, files, name)


def tps(judge, files=None, name="add", **settings):
    problem = {"name": "add", "type": "Batch", "time_limit": 5, "memory_limit": 256}
    subtasks = {
        "samples": {"index": 0, "score": 0},
        "small": {"index": 1, "score": 40, "validators": ["most.py 9"]},
        "large": {"index": 2, "score": 60},
    }
    solutions = {
        "add.py": {"verdict": "model_solution"},
        "small.py": {"verdict": "incorrect", "except": {"samples": "correct", "small": "correct"}},
    }
    sound = {
        "problem.json": json.dumps(
            problem | {"has_grader": False, "has_checker": False} | settings, indent="\t"
        ),
        "subtasks.json": json.dumps({"global_validators": ["most.py 1000"], "subtasks": subtasks}),
        "solutions.json": json.dumps(solutions),
        "gen/data": "@subtask samples\nmanual 1.in\n@subtask small\n@include samples\npair 3 4\n"
        "@subtask large\n@include small\npair 300 400\n",
        "gen/manual/1.in": "1 2\n",
        "gen/pair.py": PRINT_ARGUMENTS,
        "validator/most.py": "import sys\n"
        "assert max(map(int, input().split())) <= int(sys.argv[1])",
        "solution/add.py": ADD,
        "solution/small.py": SMALL,
    }
    return written(judge, sound, files, name)


def result_of(verdict):
    return verdict["verdict"], verdict["score"]
