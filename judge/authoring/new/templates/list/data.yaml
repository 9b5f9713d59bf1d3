# The files of a new problem's `data` folder.
invalid_input/number-too-large.in: "1\n1000000001\n"
invalid_input/too-few-numbers.in: "3\n1 2\n"
invalid_input/trailing-space.in: "2\n1 2 \n"
