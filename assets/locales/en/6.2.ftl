title = Sea: a moving surface
summary = A few travelling waves shape the sea. Their slopes decide where it mirrors the sky and where you see into the water.
diagram = Drag the eye, the wavelength λ or the orbit's width q. The blue line is the real sea, in section. Calm water would reflect the share F of the ray in the middle of the view. The ellipse is the orbit of one bit of water in the longest wave, enlarged.
code = This function carries one bit of water from its place of rest, wave by wave. While the sea plays, its point circles. A large mesh cell drops the short waves first.

## Try this

step-1 = Raise the wind. The fine ripples, with their tiny sparkles, grow into large waves with broad glints, and longer waves travel faster. Press Play/Pause to see them run.
step-2 = At chop 0 the water only rises and falls. At chop 3 it also sways, so the crests sharpen. The sharpest fold over, and get thin lines of foam.
step-3 = Real waves break before they fold. Let foam start where the water is squeezed to half its area, and the few streaks spread into whitecaps.
step-4 = From high above a calm sea you look through it, at the green bed and its rocks. Lower the eye, and the water turns into a mirror: the hills hang upside down in it.
step-5 = Make the water turbid. The net of light on the bed fades, and the dark, deep water turns a brighter blue, because scattering sends light back before it is absorbed.
step-6 = Dive and look up. Refraction squeezes the whole sky into a round patch overhead, Snell's window. Outside its wavy edge, the surface mirrors the green water below.

## Controls

ocean-eye_height = Eye height
    .tip = The viewpoint's height above calm water. It looks at the water 20 m ahead; below 0 it is under water and looks up.
ocean-sun_azimuth = Sun azimuth
    .tip = Near −38° the sun is ahead, and the sea glitters. Near 150° it is behind you, and foam stands out.
ocean-sun_elevation = Sun elevation
    .tip = The sun's height above the horizon. A low sun lights the bed less.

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
quantity-longest_wave = Longest wave
quantity-its_speed = Its speed
quantity-view_angle = θ in the middle of the view
quantity-reflected_ahead = Calm water reflects there
quantity-scattering_path = Way between scatterings
quantity-sky_cone = Angle that the sky spans
quantity-foam_share = Foam's share of the surface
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

headline-crest_speed = A wave's length sets its speed.
headline-exact_grazing = At a grazing angle, water is nearly a mirror.
headline-foam_only_on_folds = Foam comes from folding, not from height.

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

## Code

code-position = rest is the water's place in a calm. detail is the size of a mesh cell, in metres.
code-position-point = The place so far: the water at rest, plus each wave up to this one.
code-position-wave = For each of the six main waves.
code-position-sin = Of the phase φ = k·x − ω·t, here and now.
code-position-amplitude = a, in metres. It fades to 0 for a wave too short for the mesh.
code-position-sway = The sideways motion, along the wave's heading. The chop scales it.
code-position-lift = The upward motion, a quarter of a turn apart: together they make an orbit.
input-wave = Up to wave
input-rest_x = Place of rest, x
input-detail = Mesh cell
