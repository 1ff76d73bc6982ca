"""What a learner might type to get each question of the lesson right."""

RIGHT_ANSWERS = [
    "The red one",
    "G",
    "12",
    "1 black",
    "0 2",
    "red and yellow",
    "b",
    "green blue blue",
]
