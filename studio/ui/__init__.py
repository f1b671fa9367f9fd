"""What the windows of all games share: tasks, documents, pages, widgets and painting."""
