# Whole frames of nodes that each turn by a script. The input is the number of nodes and of frames.
extends "res://bench.gd"

var frame_count
var times = []
var last

func _initialize():
	draw_nothing()
	var input = read_input()[0]
	frame_count = input[1]
	var script = load("res://rotate.gd")
	for i in int(input[0]):
		last = script.new()
		root.add_child(last)

func _idle(_delta):
	times.append(lap())
	if times.size() == frame_count:
		for seconds in times.slice(1, times.size() - 1):
			report("frame", seconds)
		report("turn", last.transform.basis.get_rotation_quat().y)
		finish_run()
