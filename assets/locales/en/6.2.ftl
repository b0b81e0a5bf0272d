title = Sea: a moving surface
summary = A few travelling waves shape the sea. Their slopes decide where it mirrors the sky and where you see into the water.
diagram = Each bit of water (dots) circles about its resting place, a little behind its neighbour. The dots crowd into narrow crests, one wavelength λ apart, and this shape travels at the speed ω/k.
code = position adds up the six main waves for the water that rests at the point rest: each lifts it by a cosine and sways it by a sine. Drag the time slider and watch the point circle. Raise detail, the size of a mesh cell, and the short waves drop out first.

## Try this

step-1 = Set the chop to 0. The water now only rises and falls, so the crests are as round as the troughs. Watch the wave profile in Numbers as you bring the chop back up.
step-2 = Raise the chop to 3 and look down from 14 m. The crests sharpen, and about 3.4% of the surface folds over. Let the waves run and look for brief slivers of foam on the sharpest crests; switch the foam off and on to tell it from glitter.
step-3 = Drop the wind to 3 m/s and rise to 14 m. The longest wave shrinks from 40 m to 5.6 m and slows from 7.9 to 3.0 m/s. Below you the bed shows through, while the far sea is a mirror.
step-4 = Raise the turbidity to 10. The caustics on the bed fade, and the dark, deep water brightens, because scattering now sends light back before it is absorbed.
step-5 = Dive 1.5 m under a gentler sea and look up. Refraction squeezes the whole sky into a cone about 97° wide, Snell's window. Outside its wavy edge, the surface mirrors the water and the bed.

## Controls

ocean-eye_height = Eye height
    .tip = The viewpoint's height above calm water. From higher up it looks down more steeply; below 0 it is under water and looks up.

## Numbers

quantity-folded_share = Folded share of the surface
quantity-time = Time of the surface's figures
quantity-folded_pixels = Folded share of the sea's pixels
quantity-mean_underwater_path = Mean path under water
quantity-frame_time = Frame time
quantity-resolution = Internal resolution
quantity-wavelength = λ
quantity-wavenumber = k
quantity-angular_frequency = ω
quantity-phase_speed = Speed
quantity-angle = Angle θ
quantity-schlick = Schlick
quantity-exact = Exact
quantity-reflected = Reflected share F
quantity-along = Distance along x
quantity-height = Height
label-exact = Exact
label-schlick = Schlick
label-surface = Surface
table-waves = The six main waves
    .tip = Wavelength λ, wavenumber k = 2π/λ, angular frequency ω = √(g·k) and phase speed ω/k, at the present wind. A wave four times as long is twice as fast.
table-fresnel = The share that water reflects
    .tip = F for light that arrives from the air at an angle θ to the normal, by Schlick's approximation and by the exact Fresnel equations for an index of 1.333.
plot-fresnel = Reflection against angle
    .tip = Water reflects little until about 60° from the normal, and everything at 90°. Schlick's curve follows the exact one closely, but not perfectly.
plot-profile = Wave profile
    .tip = Where the main waves have carried a line of water, one longest wavelength long, at the time of the surface's figures. The axes have different scales. A loop is a fold.

## Claims

claim-dispersion = Every main wave obeys ω² = g·k. With ω and k read off the moving surface, ω²/k is g, in m/s², for the wavelength shown.
claim-crest_speed = Rays find the crest of the 40 m wave at two times, a second apart. Its speed, in m/s, is ω/k.
claim-schlick_head_on = Head on, the reflected share by Schlick's formula is F₀ = 0.02.
claim-schlick_grazing = At 89° from the normal, the reflected share by Schlick's formula is 0.917.
claim-exact_grazing = At 89° from the normal, the exact reflected share is a little lower, 0.896.
claim-normals_match = The main waves' normals from derivatives match those from finite differences: the largest angle between them, in radians, is near 0.
claim-no_folds_at_chop_1 = At chop 1, the share of the surface that has folded is exactly 0.
claim-folds_at_chop_3 = At chop 3, the share of the surface that has folded, by area at rest, is about 0.034.
claim-foam_appears = At chop 3 there is foam: seen from above, the number of pixels that the foam switch changes is above 0.
claim-foam_only_on_folds = Foam appears where J ≤ 0 and nowhere else: the number of pixels where foam and folding disagree is 0.
claim-crests_are_high = A strong wind raises high crests: the height, in metres above calm water, of the highest one in view.
claim-no_foam_on_high_crests = Height alone makes no foam: in that wind, at chop 1, the number of pixels with foam is 0.
