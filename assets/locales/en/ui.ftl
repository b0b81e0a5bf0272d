## The shell

language-name = English
theme-light = Light
theme-dark = Dark
interface-scale = Size of the interface
pause = Pause
    .tip = Stop adding samples. The picture still follows the camera.
resume = Resume
restart = Restart
    .tip = Throw the samples away and watch the picture form again.
save-png = Save PNG…
    .tip = Save the picture as it is shown now.
dismiss = Dismiss
worker-failed = A calculation stopped with an internal error: { $cause }
status = { $state }  ·  samples a pixel: { $samples }  ·  { $speed } M paths/s  ·  { $size }  ·  { $simd }, threads: { $threads }
state-starting = Starting…
state-draft = Draft
state-refining = Refining
state-paused = Paused
state-converged = Done
flight-keys = Right-drag: look  ·  W A S D: move  ·  Q E: down, up  ·  Shift: faster  ·  Wheel: speed, { $speed } m/s
pane-picture = Picture
cannot-be-estimated = Cannot be estimated from one path
magnifier = Magnifier
    .tip = The pixels under the pointer, the same in every pane. The numbers are the middle one's linear red, green and blue.

## Saving

save-as = Save as
browse = Browse…
save = Save
replace = Replace
cancel = Cancel
file-exists = A file of this name exists already.
saved = Saved { $path }

## Lessons

garden = The garden
    .tip = Close the lesson's panels, and show the plain picture with the scene's inspector.
switch-lesson = Lesson { $id }
    .tip = Switch this lesson on or off. It keeps its settings.
go = Go there
    .tip = Fly to this lesson's exhibit and take its lighting.
go-to-lesson = Go to { $id }
controls = Controls
reset = Reset { $name }
reset-to = Reset to { $value }
reset-all = Reset all
no-limit = none
tab-learn = Learn
tab-code = Code
tab-numbers = Numbers
tab-claims = Claims
try-this = Try this
set-up-step = Set up step { $number }
code-is-live = This is the source that is running. Each Float holds one number for each of several paths, which are traced together; select picks per path where other code would branch.
inputs-and-outputs = Inputs and outputs
measuring = Measuring…
figures-stale = Out of date: measuring again…
figures-refining = First figures; refining…
figures-final = Measured on the exhibit alone, at the present settings.
copy-csv = Copy
save-csv = Save CSV…
label-red = Red
label-green = Green
label-blue = Blue

## Claims

claims-about = Each claim is measured now, at fixed settings. Where chance plays a part, the tolerance includes five standard errors.
claims-summary = { $passed } of { $total } claims hold
claims-again = Try another seed
claims-verdict = Verdict
claims-measured = Measured
claims-expected = Expected
claims-statement = Claim
verdict-holds = Holds
verdict-fails = FAILS
claim-same_seed_same_bits = The same seed gives the same bits: the number of pixels that differ between two renders.
claim-no_invalid_pixel = No sample is invalid, negative or unwritten: their number.
claim-picture_not_black = The picture is not black: its mean brightness.
claim-normals_face_the_ray = Every hit's normal faces the ray: the number of pixels where it does not.

## The inspector

inspector = Inspector
welcome = Choose “Go there” beside a lesson to begin, or fly round and change the light.
objects = Objects
unnamed = Object { $number }
shape = Shape
material = Material
kind = Kind
sun = Sun
has-sun = Sun in the scene
sky = Sky
camera = Camera
display = Display
kind-box = Box
kind-sphere = Sphere
kind-mesh = Mesh
kind-diffuse = Matte
kind-medium = Glass, liquid or wax
kind-uniform = Uniform

## Parameters of a scene

object-name = Name
    .tip = What the list of objects calls it.
object-position = Position
    .tip = x, y and z in metres; y is up.
object-rotation = Rotation
    .tip = Degrees about the world's x, y and z axes, in that order.
object-scale = Scale
    .tip = Factors along the object's own axes. A negative one mirrors it.
camera-position = Position
    .tip = Where the eye is.
camera-look_at = Looking at
    .tip = The point in the middle of the picture.
camera-fov = Field of view
    .tip = The angle from the bottom of the picture to its top.
sun-elevation = Elevation
    .tip = The sun's height above the horizon.
sun-azimuth = Azimuth
    .tip = 0° is toward −z, and 90° toward +x.
sun-irradiance = Irradiance
    .tip = The red, green and blue light on a surface that faces the sun.
sun-angular_radius = Angular radius
    .tip = A wider sun gives softer shadows. The real one has 0.27°.
sky-radiance = Radiance
    .tip = The red, green and blue light from every direction.
display-exposure = Exposure
    .tip = Each step doubles the brightness. The samples are kept.
display-tone_mapping = Tone mapping
    .tip = Roll bright light off as film does, with bloom and grain. Off, it is simply clipped at white.
display-bloom = Bloom
    .tip = The share of light that spreads into a halo.
display-grain = Grain
    .tip = Fine noise that hides bands in smooth areas, in levels of 255.
box-size = Size
    .tip = The full lengths of the edges.
sphere-radius = Radius
    .tip = Half the diameter.
mesh-file = File
    .tip = The mesh's file, from the scene file's folder.
diffuse-albedo = Albedo
    .tip = The share of red, green and blue light that is reflected.
medium-eta = Refractive index
    .tip = 1.33 for water, 1.5 for glass; 1 has no visible boundary.
medium-sigma_a = Absorption σa
    .tip = The share of red, green and blue light that is absorbed per metre.
medium-sigma_s = Scattering σs
    .tip = The mean number of scatterings per metre, for red, green and blue.
medium-g = Anisotropy g
    .tip = The mean cosine of a scattering: above 0 is forward, below 0 backward.
