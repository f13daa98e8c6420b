# What the scripts share. harness/godot.c reads what they print.
extends SceneTree

var last_time = 0

# The lines of input.txt, each as a list of numbers.
func read_input():
	var file = File.new()
	file.open("res://input.txt", File.READ)
	var lines = []
	for line in file.get_as_text().split("\n", false):
		lines.append(Array(line.split_floats(" ")))
	return lines

# Seconds since the last call.
func lap():
	var now = OS.get_ticks_usec()
	var seconds = (now - last_time) / 1e6
	last_time = now
	return seconds

# On stderr, which is not buffered.
func report(key, number):
	printerr("measured %s %.9f" % [key, number])

# Tarn draws nothing in the rows that call this.
func draw_nothing():
	VisualServer.set_render_loop_enabled(false)

# The harness then ends the program.
func finish_run():
	printerr("finished")
