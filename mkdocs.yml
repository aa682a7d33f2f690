site_name: dawg_solver
site_dir: build/site
use_directory_urls: false # so that the pages open from a folder, without a server
strict: true
validation: { omitted_files: warn, anchors: warn, unrecognized_links: warn }
hooks: [scripts/site_pages.py]
theme:
  name: readthedocs
  highlightjs: false # it would be loaded from another host
  navigation_depth: 3
extra_css: [docs/site.css]

markdown_extensions:
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences: { preserve_tabs: true }
  - toc: { permalink: true }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            allow_inspection: false # the stubs of the core have its keywords and their types
            extensions: ["scripts/site_pages.py:Details"]
            inherited_members: true
            members_order: source
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            line_length: 80

nav:
  - README.md
  - docs/tutorial.md
  - Look up:
      - docs/commands.md
      - docs/library.md
      - docs/search.md
      - docs/ranking.md
      - docs/keys.md
      - docs/parallel.md
  - Build and import:
      - docs/lexicons.md
      - docs/languages.md
      - lexicons/README.md
  - Play:
      - docs/web.md
      - docs/board.md
      - docs/games.md
      - docs/report.md
      - docs/advice.md
      - docs/endgames.md
      - docs/study.md
      - docs/puzzles.md
  - Reference:
      - docs/reference.md
      - reference/dawg_solver.md
      - reference/dawg_solver.board.md
      - reference/dawg_solver.study.md
      - reference/dawg_solver.report.md
      - reference/dawg_solver.puzzles.crossword.md
      - reference/dawg_solver.puzzles.wordle.md
      - reference/dawg_solver.puzzles.dates.md
      - reference/dawg_solver.puzzles.emails.md
      - reference/dawg_solver.puzzles.queens.md
      - docs/limits.md
      - docs/format.md
  - The project:
      - docs/performance.md
      - docs/architecture.md
      - CHANGELOG.md
