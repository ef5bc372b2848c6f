from web.cli.root import main

main()
