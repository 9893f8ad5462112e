from findspot.cli import main

main()
