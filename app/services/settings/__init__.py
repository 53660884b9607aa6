"""What the game remembers between launches. Each part reads and changes one `SettingsStore`."""
