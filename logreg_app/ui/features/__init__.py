"""Groups of actions, each with the behaviour behind them. The window installs them in menu order."""
