def format_action(throw):
    return f"play:{throw}"


def parse_action(text):
    return int(text.removeprefix("play:"))
