"""The click commands. They parse, call and print; heavy imports wait until a command runs."""
