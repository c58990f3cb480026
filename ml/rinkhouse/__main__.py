from rinkhouse.cli import main

main()
