from bt_studio.cli import main

main()
