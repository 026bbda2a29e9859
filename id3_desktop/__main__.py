from id3_desktop.cli.main import main

raise SystemExit(main())
