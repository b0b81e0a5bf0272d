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
dismiss = Dismiss
worker-failed = A calculation stopped with an internal error: { $cause }
status = { $state }  ·  samples a pixel: { $samples }  ·  { $speed } M paths/s  ·  { $size }  ·  { $simd }, threads: { $threads }
state-starting = Starting…
state-draft = Draft
state-refining = Refining
state-paused = Paused
state-converged = Done
flight-keys = Drag: orbit  ·  Right-drag: look  ·  W A S D: move  ·  Q E: down, up  ·  Shift: faster  ·  Wheel: speed, { $speed } m/s
pane-picture = Picture
cannot-be-estimated = Cannot be estimated from one path
magnifier = Magnifier
    .tip = The pixels under the pointer, the same in every pane. The numbers are the middle one's linear red, green and blue.

## Saving

save-as = Save as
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
figures-on-screen = Of the picture on screen:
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
welcome = Click a label or take the tour to begin. Click an object to edit it, or drop a model on the window.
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

## Files

file = File
examples = Examples
example-garden = The garden
example-sunset = Sunset at sea
example-still_life = Glass, wax and velvet
example-forest = Shafts of light
open = Open
open-scene = Open…
save-scene = Save
save-scene-as = Save as…
import = Import a model…
export = Export pictures…
quit = Quit
close = Close
working = Working…
reloaded = Reloaded { $path }
imported = Imported { $name }: { $triangles } triangles.
left-out = Not supported, and left out: { $parts }.
left-out-materials = materials and textures
left-out-animations = animations
left-out-skins = skins
left-out-morph_targets = morph targets
left-out-lines = points and lines
unsaved-title = Unsaved changes
unsaved = { $path } has changes that have not been saved.
discard = Discard
conflict-title = The file has changed
conflict = { $path } was changed by another program, and you have unsaved changes here too.
keep-editing = Keep editing
overwrite = Save mine over it
reload = Reload and lose mine
recovery-title = Recover unsaved work
recovery = Raygarden stopped before your changes to { $path } were saved.
restore = Restore
export-title = Export pictures
export-size = Size in pixels
export-samples = Samples a pixel
export-format = Format
export-sequence = Sequence
export-single = One picture
export-range = From, to
export-frames = Pictures
export-about = A PNG is what the window shows once it has converged; an EXR holds the linear mean. You can go on working meanwhile.
export-go = Export…
cancel-export = Stop the export
export-running = An export is still running, and quitting would stop it.
keep-exporting = Keep exporting
stop-and-quit = Stop it and quit
export-cancelled = The export was stopped.

## Editing

undo = Undo
redo = Redo
focus = Focus
duplicate = Duplicate
delete = Delete
add = Add
too-many-objects = The scene has as many objects as it may.
part-of-exhibit = This belongs to the exhibit of lesson { $id }, whose controls shape it. You can move the whole exhibit, or duplicate this part and edit the copy.
lesson-enabled = Switched on
    .tip = Whether the lesson's exhibit is in the scene.
lesson-position = Exhibit's position
    .tip = Where the whole exhibit stands, with its viewpoint.
make-it = Make it
look-wax = Wax
look-glass = Glass
look-velvet = Velvet
look-leaf = Leaf
fog = Fog
has-fog = Fog in the scene
sea = Sea
has-sea = A sea of the scene's own
beam = Beam
has-beam = A beam of the scene's own
viewpoints = Viewpoints
save-view = Save this view
view-number = View { $number }
viewpoint-name = Name
    .tip = What the list of viewpoints calls it.
display-denoise = Denoising
    .tip = Smooths the window's picture while it has few samples, and fades out as they grow. No figure or export uses it.

## Tools

canvas = The scene
tour = Tour
    .tip = Visit all the lessons in order.
tour-stop = Stop { $number } of { $total }
end-tour = End the tour
previous = Previous
next = Next
visit-exhibit = Visit { $id }
labels = Labels
play-pause = Play/Pause
    .tip = Stop the waves, and the picture converges.
tool-move = Move
    .tip = Click an object, then drag a handle to move it.
tool-turn = Turn
    .tip = Click an object, then drag a handle sideways to turn it about that axis.
tool-scale = Scale
    .tip = Click an object, then drag a handle to stretch it.
tool-probe = Probe
    .tip = Click a pixel to see the paths that made it, then fly round them.
shown-picture = Picture
shown-direct = Direct light
shown-indirect = Indirect light
shown-standard_error = Standard error
shown-depth = Depth
shown-normal = Normal
shown-albedo = Albedo
pin = Pin
    .tip = Keep this picture, change anything, and compare.
unpin = Unpin
compare-wipe = Wipe
    .tip = Drag the line between the two pictures.
compare-flip = Flip
    .tip = Each click shows the other picture.
compare-difference = Difference
    .tip = The present raw picture less the pinned one, in the green channel.
compare-pinned = Pinned
compare-now = Now
compare-rms = RMS difference: { $value }

## The probe

probe-title = Pixel { $x }, { $y }
probe-about = Its first { $samples } paths, in the scene as it was when you clicked. Fly round to see them from the side. The plots are of the mean of red, green and blue.
probe-mean = Their mean: the pixel's value
probe-path = One path
probe-brightest = Brightest
probe-event = Event
    .tip = What happens. Its ray is drawn in the same colour.
probe-throughput = Throughput
    .tip = The share of light at the end of this ray that would reach the camera. Roulette can raise it.
probe-contribution = Adds
    .tip = The light that this event adds to the path's value.
probe-total = Event at: { $place }. The path's value: { $value }
event-camera = Camera ray
event-reflection = Reflection
event-refraction = Refraction
event-scattering = Scattering
event-shadow_ray = Shadow ray
event-escape = Escape
event-ended = Ended
plot-histogram = Values of the paths
plot-running_mean = Running mean
quantity-path_value = Value
quantity-path_count = Paths
label-brightness = Brightness
label-error_band = ± standard error

## Parts of the exhibits

part-box = box
part-wedge = wedge
part-table = table
part-screen = screen
part-tick = tick
part-sea_bed = sea bed
part-rock = rock
part-leaf = leaf
part-twig = twig
part-planter = planter
part-drape = drape
part-rail = rail
part-post = post
part-plate = plate
part-stand = stand
part-field = field
part-ridge = ridge
part-conifer = conifer
part-slab = slab
part-lamp = lamp
part-arm = arm
part-mast = mast
part-leg = leg
part-candle = candle
part-wick = wick
