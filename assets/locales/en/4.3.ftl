title = Where the samples go
summary = Spreading the same number of paths more evenly makes the error smaller, and can make it harder to see.
diagram = Drag M. First-bounce directions are seen from above, on discs cut into M rings of equal area. Random ones (left) leave rings empty, which are red and counted. Stratified ones (right) put one in each.
code = Each pane gets its first bounce's two numbers from this function. Change the pixel: in pane 2 nothing moves, and in pane 3 only the azimuth does.

## Try this

step-1 = Go from 2 paths to 16, with one bounce. All four panes get smoother, but pane 1 keeps the most grain: its directions clump, while the others' are spread out.
step-2 = Drop to four paths. Pane 2 breaks into patches with hard edges, because every pixel tests the same four directions. Panes 3 and 4 have grain in their place, and the dark centre of the fourth spectrum says that its grain is the finest.
step-3 = Use one path. Pane 2 looks clean, with sharp false shadows, for its whole sky shines from one direction. Yet it is as wrong as the speckled pane 1.
step-4 = Allow 16 bounces. The shade gets brighter, and the four panes look more alike, for later bounces follow no pattern. The figures show blue noise's lead over random samples shrinking.

## Panes

pane-random = 1 Random
pane-stratified = 2 Stratified
pane-rotated = 3 Rotated
pane-blue_noise = 4 Blue noise
inset-directions = Directions
    .tip = One pixel's first-bounce directions, drawn for cosine-weighted sampling and seen from above: the centre is along the normal and the rim is the horizon. Look for clumps and gaps.
inset-spectrum = Spectrum
    .tip = The error's power by scale: broad patches in the middle, fine grain at the edge, brighter for more. Even is white noise, a bright centre means blotches, and a dark centre is blue noise. Each is scaled to its own mean.

## Numbers

quantity-error_ratio = Error of 4 ÷ error of 1, M = 32
quantity-neighbour_correlation = Neighbour correlation of 4, M = 16
quantity-seeds = Seeds pooled
quantity-random = 1 Random
quantity-stratified = 2 Strat.
quantity-rotated = 3 Rotated
quantity-blue_noise = 4 Blue
quantity-arrangement = Pattern
quantity-slope = Slope
quantity-ratio_at_32 = Ratio
quantity-saving = Saving ×
quantity-correlation = Corr.
quantity-random_now = Error of 1, random
quantity-stratified_now = Error of 2, stratified
quantity-blue_noise_now = Error of 4, blue noise
quantity-ratio_now = Error of 4 ÷ error of 1
quantity-stratified_correlation = Neighbour correlation of 2
quantity-blue_noise_correlation = Neighbour correlation of 4
label-random = 1 Random
label-stratified = 2 Stratified
label-rotated = 3 Rotated
label-blue_noise = 4 Blue noise
table-errors = Error by pattern
    .tip = RMS error of the brightness (green channel) against a fine reference, pooled over seeds. Entries in one row use the same number of paths.
table-summary = What each pattern buys
    .tip = Slope is fitted over M = 2–32, Ratio is the error over that of random samples at M = 32, and Saving is 1/Ratio². Corr. is the correlation of neighbouring errors at M = 16; the mean brightnesses should agree.
plot-errors = Error against paths
    .tip = Both axes are logarithmic. A lower line has less error for the same paths, and one steeper than the random line gains more with every doubling.

## Claims

headline-less_error_than_random = Evenly spread paths beat random ones.
headline-blue_noise_cancels = In blue noise, neighbours' errors cancel.
headline-shared_pattern_blotches = One pattern for all pixels makes blotches.

claim-less_error_than_random = At M = 4, 8, 16 and 32, the largest ratio of this pattern's error to that of (1) is below 1.
claim-stratified_and_rotated_alike = Rotation leaves the size of the error alone: at M = 16, the error of (2) divided by that of (3) is 1.
claim-shared_pattern_blotches = A shared pattern makes blotches: at M = 16, the correlation of neighbouring errors in (2) is above 0.1.
claim-noise_is_white = This pattern's noise is white: at M = 16, the correlation of neighbouring errors is near 0.
claim-blue_noise_cancels = Neighbouring errors in (4) tend to cancel: at M = 16 and four bounces, their correlation is below 0.
claim-blue_noise_at_one_bounce = At M = 16 and one bounce, the correlation of neighbouring errors in (4), averaged across and down, is about −0.1.
claim-same_mean = This pattern adds no bias: its mean brightness, pooled over seeds, equals the reference's.
claim-shallower_at_four_bounces = This pattern's error falls more slowly on longer paths: over M = 2–32, the slope at four bounces minus the slope at one is above 0.
claim-slope_approaches_half = This pattern's slope approaches −0.5: its distance from −0.5 over M = 32–1024, minus that over M = 2–32, is below 0.

## Code

code-first_bounce = id names the pixel, and which of its paths this is.
code-first_bounce-u = u sets the elevation, and v the azimuth. Only the chosen pane's case runs.
code-first_bounce-Random = Pane 1: two independent numbers.
code-first_bounce-Stratified = Pane 2: this path's point in one table that all pixels share.
code-first_bounce-Rotated = Pane 3: the same table, turned for each pixel.
code-first_bounce-elevation = Look the shared point up.
code-first_bounce-turned = Add this pixel's own random angle, in turns. The next line wraps it round.
code-first_bounce-BlueNoise = Pane 4: one Sobol sequence for the whole picture.
code-first_bounce-place = Neighbours get consecutive places, and so consecutive runs of that sequence.
input-pane = Pane
input-pixel = Pixel
input-index = Path, from 0
