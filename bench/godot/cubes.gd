# Whole frames of shadowed cubes. The input's first line is the number of frames and the field's width; each other line
# is a cube's position and rotation. The rest matches render.c.
extends "res://bench.gd"

const WARM_UP = 2

var frame_count
var width
var frames = 0
var camera = Camera.new()

func _initialize():
	var input = read_input()
	var settings = input.pop_front()
	frame_count = settings[0]
	width = settings[1]
	var cube = CubeMesh.new()
	cube.size = Vector3(0.6, 0.6, 0.6)
	cube.material = paint(Color(0.9, 0.25, 0.25))
	for at in input:
		add_mesh(cube).transform = Transform(Basis(Quat(at[3], at[4], at[5], at[6])), Vector3(at[0], at[1], at[2]))
	var plane = PlaneMesh.new()
	plane.size = Vector2(width * 4, width * 4)
	plane.material = paint(Color(0.58, 0.58, 0.58))
	add_mesh(plane).cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF

	var sun = DirectionalLight.new()
	sun.transform = Transform().looking_at(Vector3(-0.6, -0.7, 0.3), Vector3.UP)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight.SHADOW_PARALLEL_2_SPLITS
	sun.directional_shadow_split_1 = 0.2
	sun.directional_shadow_max_distance = width * 1.2
	root.add_child(sun)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_SKY
	camera.environment.background_sky = ProceduralSky.new()
	camera.environment.background_sky.radiance_size = Sky.RADIANCE_SIZE_32
	camera.fov = 60
	camera.far = 1000
	root.add_child(camera)

func paint(color):
	var material = SpatialMaterial.new()
	material.albedo_color = color
	material.roughness = 0.5
	return material

func add_mesh(mesh):
	var instance = MeshInstance.new()
	instance.mesh = mesh
	root.add_child(instance)
	return instance

# Showing a frame waits for it to be drawn.
func _idle(_delta):
	var seconds = lap()
	if frames > WARM_UP:
		report("frame", seconds)
	if frames == WARM_UP + frame_count:
		report_picture()
		finish_run()
	frames += 1
	var angle = frames / 15.0
	var eye = Vector3(sin(angle) * 0.005, 0.56, 0.46 + cos(angle) * 0.005) * width
	camera.transform = Transform(Basis(), eye).looking_at(eye + Vector3(0, -0.56, -0.37), Vector3.UP)

func report_picture():
	report("draws", VisualServer.get_render_info(VisualServer.INFO_DRAW_CALLS_IN_FRAME))
	var image = root.get_texture().get_data()
	image.convert(Image.FORMAT_RGBA8)
	image.flip_y()
	image.save_png("res://frame.png")
	var pixels = image.get_data()
	var red = 0
	for i in range(0, pixels.size(), 4):
		red += int(pixels[i] * 2 > pixels[i + 1] * 3)
	report("red", red)
