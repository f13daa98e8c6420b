# Saves and loads a text scene of boxes. Each line of the input is a position; every tenth box is the parent of the next
# nine. The loaded nodes do not enter the tree, since Tarn's loading does not prepare drawing either.
extends "res://bench.gd"

func _initialize():
	draw_nothing()
	var scene = build(read_input())
	lap()
	var packed = PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save("res://large.tscn", packed)
	report("save", lap())
	lap()
	var loaded = ResourceLoader.load("res://large.tscn", "", true).instance()
	report("load", lap())
	var sum = 0.0
	for parent in loaded.get_children():
		sum += parent.translation.x
		for child in parent.get_children():
			sum += child.translation.x
	report("sum", sum)
	finish_run()

func build(positions):
	var scene = Spatial.new()
	var mesh = CubeMesh.new()
	var parent = null
	for i in positions.size():
		var box = MeshInstance.new()
		box.name = "Box %d" % i
		box.mesh = mesh
		box.translation = Vector3(positions[i][0], positions[i][1], positions[i][2])
		(parent if i % 10 else scene).add_child(box)
		box.owner = scene
		parent = parent if i % 10 else box
	return scene
