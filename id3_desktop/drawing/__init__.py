"""The scene, pictures and documents. Internal."""
