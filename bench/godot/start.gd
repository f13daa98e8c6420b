# Runs in the editor, and says when the first frame with this scene has been drawn.
tool
extends Spatial

func _ready():
	yield(get_tree(), "idle_frame")
	yield(VisualServer, "frame_post_draw")
	printerr("finished")
