"""What the screens of both modes share: the driver, the camera, the HUD, menus in play and replays."""
