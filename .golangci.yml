version: "2"

run:
  tests: true

formatters:
  enable:
    - gofmt

linters:
  default: standard
  enable:
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  exclusions:
    presets:
      - std-error-handling
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
    # Imports run downward only: bot -> storage, render -> chess.
    depguard:
      rules:
        rules-core:
          list-mode: strict
          files: ["${base-path}/chess/*.go", "!$test"]
          allow: [$gostd, pawnpost/chess/internal/cause]
        chess:
          files: ["${base-path}/chess/**"]
          deny:
            - { pkg: pawnpost/bot, desc: imports run downward only }
            - { pkg: pawnpost/render, desc: imports run downward only }
            - { pkg: pawnpost/storage, desc: imports run downward only }
        render:
          files: ["${base-path}/render/**"]
          deny:
            - { pkg: pawnpost/bot, desc: imports run downward only }
            - { pkg: pawnpost/storage, desc: render and storage stay apart }
        storage:
          files: ["${base-path}/storage/**"]
          deny:
            - { pkg: pawnpost/bot, desc: imports run downward only }
            - { pkg: pawnpost/render, desc: render and storage stay apart }
        host:
          files: ["${base-path}/bot/internal/host/**"]
          deny:
            - { pkg: pawnpost/bot/internal/discord, desc: the host knows no Discord types }
            - { pkg: pawnpost/bot/internal/chat, desc: the host deals in facts and not in wording }
            - { pkg: pawnpost/bot/internal/i18n, desc: the host deals in facts and not in wording }
        # Only the wiring, the command line and tests of the whole bot may name a feature.
        core:
          files:
            - ${base-path}/bot/internal/**
            - "!${base-path}/bot/internal/feature/**"
            - "!$test"
          deny:
            - { pkg: pawnpost/bot/internal/feature, desc: the core imports no feature }
            - { pkg: pawnpost/chess/tournament, desc: that is a feature's business }
            - { pkg: pawnpost/chess/vote, desc: that is a feature's business }
        unsafe:
          files: ["${base-path}/bot/**"]
          deny:
            - { pkg: unsafe, desc: the bot has no need of it }
        discordgo:
          files: [$all, "!$test", "!${base-path}/bot/internal/discord/**"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: its quirks end in bot/internal/discord }
        peer-rules:
          files: [$all, "!$test", "!${base-path}/chess/opening/**"]
          deny:
            - { pkg: github.com/corentings/chess, desc: it serves only for opening names and in tests }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
