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
