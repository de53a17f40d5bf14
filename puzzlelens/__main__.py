from puzzlelens.cli.commands import main

main()
