# The files of a new problem's `data` folder.
sample/1.in: "750\n"
sample/1.ans: ""
sample/1.interaction: ">500\n<higher\n>750\n<correct\n"
secret/1-least.in: "1\n"
secret/1-least.ans: ""
secret/2-most.in: "1000\n"
secret/2-most.ans: ""
invalid_input/too-large.in: "1001\n"
