"""From a box of toys to the first turn: the camera, the anchors, the tape and the toys."""
