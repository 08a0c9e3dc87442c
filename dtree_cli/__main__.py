from dtree_cli.cli.app import main

main()
