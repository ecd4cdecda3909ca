# All that `source` has to say before `time`. With no events, it only moves time on.

string source
int64 seq  # rises, but may skip
int64 previous  # the seq of the last earlier batch with events, so that a listener sees a gap
builtin_interfaces/Time time
float64 next_wake  # POSIX seconds of the source's next deadline; infinity if it has none
Cursor[] cursors  # how far the source has read its own sources

# The events in their order: each entry names the array below whose next item comes next.
string[] events

Acknowledgement[] acknowledgement
ActivityEstimate[] activity_estimate
Answer[] answer
Availability[] availability
BatteryReport[] battery_report
ClockChange[] clock_change
Decision[] decision
Delivery[] delivery
DeliveryReport[] delivery_report
DoseConfirmation[] dose_confirmation
DoseCorrection[] dose_correction
Downtime[] downtime
Fault[] fault
Finding[] finding
Forecast[] forecast
Heard[] heard
HelpRequest[] help_request
Hint[] hint
MoveRequest[] move_request
NextSteps[] next_steps
Pause[] pause
PlanChanged[] plan_changed
Presence[] presence
PromptStanding[] prompt_standing
Reading[] reading
Recall[] recall
Remark[] remark
RobotMotion[] robot_motion
SendFailure[] send_failure
SensorChange[] sensor_change
SignOfLife[] sign_of_life
SpokenMessage[] spoken_message
Started[] started
TaskProgress[] task_progress
Watch[] watch
Whereabouts[] whereabouts
