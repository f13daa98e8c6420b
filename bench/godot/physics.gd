# Boxes that fall on a floor, with Godot's default engine, Bullet. The input is the number of steps, then the positions.
extends "res://bench.gd"

var step_count
var steps = 0
var boxes = []

func _initialize():
	draw_nothing()
	var input = read_input()
	step_count = input.pop_front()[0]
	var material = PhysicsMaterial.new()
	material.friction = 0.5
	add_body(StaticBody.new(), box_shape(Vector3(100, 0.5, 100)), material, Vector3(0, -0.5, 0))
	var shape = box_shape(Vector3(0.5, 0.5, 0.5))
	for at in input:
		var box = add_body(RigidBody.new(), shape, material, Vector3(at[0], at[1], at[2]))
		box.linear_damp = 0
		boxes.append(box)

func box_shape(extents):
	var shape = BoxShape.new()
	shape.extents = extents
	return shape

func add_body(body, shape, material, position):
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	body.physics_material_override = material
	body.translation = position
	root.add_child(body)
	return body

# The first frame, in which the bodies are set up, is left out.
func _idle(_delta):
	if steps == 0:
		lap()
	if steps == step_count:
		report("step", lap() / step_count)
		var sum = 0.0
		for box in boxes:
			sum += box.translation.y
		report("height", sum / boxes.size())
		finish_run()
	steps += 1
