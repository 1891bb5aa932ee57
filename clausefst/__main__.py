from clausefst.cli.main import console

raise SystemExit(console())
