title = A path is a sample
summary = One random path gives a noisy guess at a pixel's light, and the mean of many gives the picture.
diagram = Drag the eye or the sun. One path (white) bounces until it reaches the sky (blue) or the bounce limit. At each hit a shadow ray (dashed) finds the sun or is blocked (red). The fan shows how other paths leave the first hit.
code = This is the body of the path loop: it takes one path from one hit to the next, and runs again until the path ends. The numbers are those of one real path, through a pixel on a line across the shadows.

## Try this

step-1 = Average 64 paths in place of one. In the frame, the Mean pane goes from coarse grain to smooth shade, and keeps its brightness. The third pane now shows where the one path was too bright (orange) or too dark (blue).
step-2 = The sky is off. With one bounce the shaded walls are black. Allow four, and light from the sunlit ground and walls fills them in.
step-3 = Show only light that has touched a second surface. The sunlit ground goes nearly black, while the shaded walls stay as they were: all their light was indirect.
step-4 = Sample directions uniformly, not by their cosine. Even open ground turns grainy, because each path's weight now varies. The mean brightness does not move.
step-5 = The probe draws the real paths of the framed pixel, clearest in the dark third pane. With one bounce they are straight lines, to the sky or a wall. Lift the limit, and they zigzag among the boxes, which brightens the gaps. Probe, at the top of this panel, lists every event.

## Controls and panes

path-light = Light shown
    .tip = Which light the panes show. Direct is the sun and sky that reach the first hit; indirect has touched a second surface.
choice-all = All
choice-direct = Direct
choice-indirect = Indirect
pane-difference = One path − mean

## Numbers

quantity-mean_brightness = Mean brightness
quantity-shadow_indirect_share = Indirect share in shadow
quantity-sunlit_indirect_share = Indirect share in sunlight
quantity-paths_measured = Paths a pixel measured
quantity-band = Band
quantity-pixels = Pixels
quantity-direct = Direct
quantity-indirect = Indirect
quantity-indirect_share = Indirect share
quantity-bounce_limit = Bounces
quantity-whole = Whole
quantity-shadow = Shadow
quantity-sunlit = Sunlit
quantity-share_of_unlimited = Share of full light
quantity-case = Case
quantity-minimum = Min
quantity-maximum = Max
quantity-exactly_one = Exactly 1
quantity-noise_of_mean = Noise of the mean, RMS
quantity-shown_in_shadow = Light shown, in shadow
quantity-shown_in_sunlight = Light shown, in sunlight
label-whole = Whole
label-shadow = Shadow
label-sunlit = Sunlit
label-no_limit = No limit
label-empty_ground = No boxes
label-with_limit = Your limit
table-bands = Direct and indirect light
    .tip = Pixels are split by whether their first hit sees the sun. Direct and indirect add up to the mean brightness (green channel).
table-by_bounce_limit = Brightness by bounce limit
    .tip = Each row allows longer paths. What a row lacks against the last one is the bias of its limit.
table-furnace = White furnace
    .tip = With albedo 1, a sky of 1 and no sun, every pixel should be 1. With cosine-weighted sampling, a darker pixel has lost paths that were ended early; uniform sampling adds noise on both sides of 1.
plot-by_bounce_limit = Light kept by a limit
    .tip = Each band's brightness as a percentage of its brightness with no limit. The shadow band starts lowest and gains most.

## Claims

headline-error_falls = More paths mean less noise.
headline-bounces_brighten_shadow_most = Extra bounces matter most in the shadows.
headline-furnace_converges_to_1 = The tracer neither loses light nor makes any.

claim-error_falls = Every doubling of M from 1 to 64 lowers the RMS error: the largest ratio of new error to old is below 1.
claim-shadow_is_more_indirect = Shadows depend more on indirect light: their indirect share, divided by the sunlit band's, is above 3.
claim-bounces_brighten_shadow_most = Extra bounces brighten shadows most: the factor they gain from one bounce to four, divided by the sunlit band's factor, is above 1.
claim-shadow_is_noisier = Shadows are noisier for their brightness: their noise relative to the mean, divided by the sunlit band's, is above 1.
claim-shadow_has_no_direct_sun = With the sky off, the largest direct light in any pixel of the shadow band is exactly 0.
claim-turnings_agree = Both ways of sampling the hemisphere agree: the mean brightness with uniform sampling, divided by that with cosine-weighted sampling, is 1.
claim-open_ground_follows_formula = Empty ground has the brightness ρ × (E sin h / π + S), for albedo ρ, a sun of irradiance E at elevation h, and a sky of brightness S.
claim-furnace_empty_ground = In the white furnace with no boxes, the count of pixels that are not exactly 1 is 0.
claim-furnace_paths_are_0_or_1 = In the white furnace with boxes and a bounce limit, the count of paths that return neither 0 nor 1 is 0.
claim-furnace_converges_to_1 = In the white furnace with no bounce limit, even the worst pixel has a brightness close to 1 after 256 paths.
claim-shadow_error_matches_scatter = The shadow band's ± is honest: the scatter of its mean over 400 seeds, divided by the reported ±, is 1.
claim-sunlit_error_matches_scatter = The sunlit band's ± is honest: the scatter of its mean over 400 seeds, divided by the reported ±, is 1.

## Code

code-bounce = path is the path so far, and bsdf tells how the surface that it has just hit scatters light.
code-bounce-u = Draw the random numbers for this bounce.
code-bounce-light = First collect direct light, from each light in turn.
code-bounce-ray = Choose a direction wi toward the light. radiance_over_pdf is the light from there, divided by the pdf of that choice.
code-bounce-f_cos = The share that the surface sends on to the eye: its BSDF times the cosine.
code-bounce-bsdf_pdf = How likely a bounce would have been to choose that same direction.
code-bounce-transmittance = Trace the shadow ray: 1 if it is free, and 0 if it is blocked.
code-bounce-mis = A weight, so that no light counts twice. It is 1 for a sun that no bounce can hit.
code-bounce-direct = The light that this hit reflects toward the eye.
code-bounce-add_light = Add it to the pixel, times the path's throughput so far.
code-bounce-add_caustics = Add light that mirrors and glass have thrown here. The boxes have none.
code-bounce-sample = Choose the next direction at random. Its weight is f_cos ÷ pdf.
code-bounce-throughput = The share of any further light that will reach the eye.
code-bounce-spawn_ray = Start the new ray just off the surface.
code-bounce-russian_roulette = Without a bounce limit, end a dim path by chance. Survivors gain weight.
code-bounce-t_max = In fog the ray may scatter early. In clear air it can go on without end.
code-bounce-intersect = Find the next surface.
code-bounce-cross_medium = Fog or liquid on the way dims the throughput.
code-bounce-add_emission = If the ray has met the sky or a lamp, add its light. This is the path's total so far.
code-bounce-apply_bounce_limit = End the path if it has escaped or reached the limit.
input-across = Pixel, left to right
input-path = Path number
input-bounce = Bounce, if it gets there
