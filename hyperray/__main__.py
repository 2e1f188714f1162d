from hyperray.cli.main import main

main()
