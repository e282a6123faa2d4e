// Pawnpost is a Discord bot that hosts chess.
package main

import (
	"os"

	"pawnpost/bot/cli"
)

func main() { os.Exit(cli.Main()) }
