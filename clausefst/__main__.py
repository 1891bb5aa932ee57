from clausefst.cli.main import main

raise SystemExit(main())
