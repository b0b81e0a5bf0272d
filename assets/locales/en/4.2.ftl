title = Reading the error
summary = The scatter of a pixel's own paths tells how far off their mean is likely to be, without knowing the answer.
diagram = Drag M. Each dot is one path, scattered about the true brightness L with spread s. Their running mean (white) wanders about within the funnel ± s/√M, which is half as wide for every four times the paths.
code = Each pixel keeps its mean and its summed squared deviations, and stores no path. M is the control on the left. Move the new path away from the mean, and the error grows.

## Try this

step-1 = With one path the third pane cannot estimate an error: one value has nothing to disagree with. With four, an error map appears, brightest near the boxes, where paths disagree most.
step-2 = Use four times as many paths. The colour scale is fixed, so the error map dims: the error has halved, and the estimate still matches the truth.
step-3 = Four times as many again. The map dims and the error halves once more, but this time that took 48 extra paths, not 12.
step-4 = Ask for half the error. A short trial predicts four times the paths, and a picture with that many does reach the target. This step is in the figures only: the panes keep their M.

## Controls and panes

error-target_error = Target error
    .tip = The RMS error to aim for, in units of brightness. Numbers predicts M from a 16-path trial and, if M is at most 16,384, renders a small picture to check. The panes do not change.
pane-standard_error = Standard error

## Numbers

quantity-slope = Log–log slope of the error
quantity-predicted_paths = Paths predicted for the target
quantity-achieved_error = Achieved error
quantity-achieved_over_target = Achieved ÷ target
quantity-true_error = True
quantity-estimated_error = Estimate
quantity-ratio = Ratio
quantity-error_root_m = True × √M
quantity-drop = Drop
quantity-noise_share = Noise left
quantity-predicted_factor = Predicted ×
quantity-measured_factor = Measured ×
quantity-against_fine = Fine
quantity-against_coarse = Coarse
quantity-overstatement = Ratio
quantity-estimated_now = Estimated error at M
quantity-true_now = True error at M
label-law = 1/√M law
label-true_error = True error
label-estimated_error = Estimated error
label-against_coarse = Coarse reference
table-errors = True and estimated error
    .tip = Ratio is the estimate divided by the true error, and should be near 1. True × √M should stay constant, and Drop, the row above's error divided by this row's, should be near √2 ≈ 1.41.
table-costs = The price of less noise
    .tip = By what factor the paths must grow, from M = 2, to leave a half, a quarter or an eighth of the noise. The measured factor comes from rendering with more and more paths.
table-references = Fine and coarse references
    .tip = The same pictures' RMS error against a fine reference and against one of only 32 paths a pixel. Ratio is coarse divided by fine: it grows as the coarse reference's own noise takes over.
plot-errors = Error against paths
    .tip = Both axes are logarithmic, so the 1/√M law is a straight line of slope −0.5. The true and estimated errors follow it, while the error against a coarse reference bends away.

## Claims

headline-estimate_matches_truth = A pixel's own paths tell how wrong it is.
headline-half_noise_costs_four_times = Half the noise costs four times the paths.
headline-target_is_reached = You can predict how many paths you need.

claim-error_root_m_is_constant = Error × √M is constant up to M = 32: its ratio to the value at M = 1 is at worst within 10% of 1.
claim-estimate_matches_truth = For M from 2 to 32, the ratio of estimated to true error, both as RMS over pixels, is at worst within 10% of 1.
claim-half_noise_costs_four_times = The measured factor by which the paths must grow to halve the noise is 4.
claim-shadow_obeys_law = In the shadow band, the ratio of error × √M to its value at M = 1 is at worst within 10% of 1.
claim-sunlit_obeys_law = In the sunlit band, the ratio of error × √M to its value at M = 1 is at worst within 10% of 1.
claim-band_constants_differ = The bands have different constants: error × √M in shadow, divided by that in sunlight, is above 1.
claim-coarse_reference_overstates = At M = 32, a reference of only 32 paths overstates the error by a factor of √2.
claim-overstatement_grows = A coarse reference misleads more as M grows: its overstatement at M = 32, divided by that at M = 4, is above 1.
claim-target_is_reached = Rendering with the predicted number of paths meets the target: the achieved error divided by the target is 1.

## Code

code-welford = Welford's update, for path number count.
code-welford-surprise = How far the new path is from the mean so far.
code-welford-new_mean = The mean moves toward it, by less as the count grows.
code-welford-new_squares = The sum of squared deviations from the mean grows.
code-standard_error = The third pane shows this for every pixel.
code-standard_error-variance = s², the scatter of single paths. With one path it is undefined.
code-standard_error-error = s/√M, the likely error of their mean.
input-sample = The new path
input-mean = Mean so far
input-squares = Squares so far
