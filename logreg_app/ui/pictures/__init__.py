"""What is on screen, for use elsewhere: pictures, an animation, and the report. Imported on first use."""
