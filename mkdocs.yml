site_name: hyperray
site_description: A batched raytracer and drone simulator for Python
site_dir: build/site
use_directory_urls: false  # so that the pages also open as files
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false  # the theme's fonts would come from the network
  icon: {logo: material/quadcopter}
  features: [content.code.copy, navigation.footer, navigation.tabs, navigation.sections, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: blue grey, accent: deep orange}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: blue grey, accent: deep orange}
extra_css: [site.css]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 4}

hooks: [tools/site_hooks.py]

plugins:
  - search:
      separator: '[\s\-.,:/=()\[\]`]+'
  - mkdocstrings:
      custom_templates: tools/site_templates
      handlers:
        python:
          paths: [.]
          options:
            extensions: [tools/site_defaults.py]
            heading_level: 3
            show_root_heading: true
            show_source: false
            show_bases: false
            show_labels: false
            show_symbol_type_heading: true
            separate_signature: true
            line_length: 80
            members_order: source
            group_by_category: false
            merge_init_into_class: true
            unwrap_annotated: true
            docstring_section_style: list
            docstring_options: {warn_missing_types: false, returns_multiple_items: false, returns_named_value: false}
            # The members that only hyperray itself uses. tests/test_reference.py reads this list.
            filters:
              - "!^_(?!_call__)"
              - "!^(add_observer|air|axes|between|blows|close_extras|cones|costs|counters|has_alpha_texture|kernel_record|motion|remove_observer|report|texture|total)$"

nav:
  - Home: index.md
  - Tutorials:
      - tutorials/film.md
      - tutorials/detector.md
      - tutorials/policy.md
  - Guides:
      - Scenes: [scenes.md, generated-scenes.md, scans.md]
      - Rendering: [rendering.md, cameras.md, lighting.md, motion.md]
      - Flying: [flight.md, drones.md, airframes.md]
      - Datasets: [datasets.md, own-objects.md]
      - Learning:
          - environments.md
          - drone-environments.md
          - tasks.md
          - training.md
          - training-results.md
          - export.md
      - Tools: [viewer.md, browser.md, yaw.md]
      - Speed: [backends.md, performance.md]
      - Migrating: [hyperdrone.md]
  - Reference:
      - api.md
      - Commands: reference/commands.md
      - glossary.md
      - Python:
          - Rendering: reference/rendering.md
          - Scenes: reference/scenes.md
          - Cameras: reference/cameras.md
          - Drones: reference/drones.md
          - Datasets: reference/datasets.md
          - Environments: reference/environments.md
          - Training and policies: reference/learning.md
          - Viewer and yaw: reference/yaw.md
      - Formats:
          - formats/scenes.md
          - formats/traces.md
          - formats/datasets.md
          - formats/environments.md
          - formats/checkpoints.md
          - formats/shading.md
          - formats/yaw.md
  - Contributing: [architecture.md, extending.md, development.md]
