# The files of a new problem's `data` folder.
sample/1.in: "3\n1 2 -7\n"
sample/1.ans: "-4\n"
secret/1-small/test_group.yaml: "max_score: 30\ninput_validator_args: [\"1000\"]\n"
secret/1-small/one-number.in: "1\n0\n"
secret/1-small/one-number.ans: "0\n"
secret/2-large/test_group.yaml: "max_score: 70\n"
secret/2-large/past-32-bits.in: "3\n1000000000 1000000000 1000000000\n"
secret/2-large/past-32-bits.ans: "3000000000\n"
