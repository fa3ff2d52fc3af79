from companion.commands.cli import main

main(prog_name="companion")
