title = A path is a sample
summary = One random path gives a noisy guess at a pixel's light, and the mean of many gives the picture.
diagram = A path from the eye hits the ground (1), whose shadow ray is blocked (×), then a box (2), whose shadow ray reaches the sun. Then it escapes and collects the sky's light.
code = Each bounce takes seven steps; the live numbers show 1 and 2 on open, level ground.
    1. Sample each light: multiply f_cos (BSDF × cosine), transmittance (the share surviving the shadow ray), radiance_over_pdf and mis (multiple importance sampling's weight, so no light counts twice). Then add the caustics, which photons bring by way of mirrors and glass.
    2. Sample a direction. Its weight is f_cos ÷ pdf; it scales throughput, the share of light that reaches the eye.
    3. Russian roulette may end a dim path; survivors gain weight.
    4. Trace the ray to a surface, or until it scatters.
    5. Fog or liquid on the way dims throughput.
    6. Add the light of any lamp or sky it meets.
    7. End paths that have escaped or reached the bounce limit.

## Try this

step-1 = Average 256 paths. Hover over a shadow: the single path is grainy and the mean is smooth. In the difference, orange marks a path that came out too bright and blue one too dark.
step-2 = Turn off the sky and allow one bounce. The shadows go black and the noise vanishes: only the first shadow ray brings light, and it involves no chance.
step-3 = Keep the sky off, allow four bounces, and show indirect light alone. Watch the glow near sunlit walls and on shaded ones: this is the light that one bounce missed.
step-4 = Switch from cosine-weighted to uniform sampling. Even open ground becomes grainy, because the weights now vary. In Numbers, the mean brightness stays the same within its error.
step-5 = Set out eight boxes, with 256 paths and no bounce limit. Look into the gaps, then see in Numbers how many bounces the shadow band needs before it stops brightening.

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
quantity-indirect_share = Share
quantity-bounce_limit = Bounces
quantity-whole = Whole
quantity-shadow = Shadow
quantity-sunlit = Sunlit
quantity-share_of_unlimited = Share of full light
quantity-case = Case
quantity-minimum = Min
quantity-maximum = Max
quantity-exactly_one = Exactly 1
label-whole = Whole
label-shadow = Shadow
label-sunlit = Sunlit
label-no_limit = No limit
label-empty_ground = No boxes
label-with_limit = Your limit
table-bands = Direct and indirect light
    .tip = Pixels are split by whether their first hit sees the sun. Direct and indirect add up to the mean brightness (green channel), and Share is the indirect part of it.
table-by_bounce_limit = Brightness by bounce limit
    .tip = Each row allows longer paths. What a row lacks against the last one is the bias of its limit.
table-furnace = White furnace
    .tip = With albedo 1, a sky of 1 and no sun, every pixel should be 1. With cosine-weighted sampling, a darker pixel has lost paths that were ended early; uniform sampling adds noise on both sides of 1.
plot-by_bounce_limit = Light kept by a limit
    .tip = Each band's brightness as a percentage of its brightness with no limit. The shadow band starts lowest and gains most.

## Claims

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
