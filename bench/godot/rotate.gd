extends Spatial

export var speed = 1.0

func _physics_process(delta):
	rotate_y(speed * delta)
